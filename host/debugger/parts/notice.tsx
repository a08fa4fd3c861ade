// The outcome of what the user last asked for. An open dialog shows it, so that it is never hidden behind one.
import { useEffect } from "preact/hooks";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { sentence } from "../format.js";
import { CommandButton, Key } from "./controls.js";

const NOTICE_MS = 8000;

export function NoticeBar() {
  const { notices } = useDebugger().controller;
  const notice = notices.current;
  const dismiss = () => notices.dismiss();

  // An error stays until it has been seen to.
  useEffect(() => {
    if (!notice || notice.isError) return;
    const timer = setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div class="notices" role="status">
      {notice && (
        <p class={notice.isError ? "notice error" : "notice"}>
          <span>{sentence(notice.text)}</span>
          {notice.offer && (
            <CommandButton command={COMMANDS.accept}>
              {notice.offer.label} <Key name={COMMANDS.accept.keys[0]} />
            </CommandButton>
          )}
          <button type="button" class="link" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
