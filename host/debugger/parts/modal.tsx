// A dialog over the panels. The browser keeps the focus inside it, and gives it back afterwards.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDebugger } from "../context.js";
import { Key } from "./controls.js";
import { NoticeBar } from "./notice.js";

export function Modal({ title, children }: { title: string; children: ComponentChildren }) {
  const { controller } = useDebugger();
  const ref = useRef<HTMLDialogElement>(null);
  const close = () => controller.view.set({ dialog: undefined });

  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    // What was said before has nothing to do with this dialog.
    if (!controller.notices.current?.isError) controller.notices.dismiss();
    dialog.showModal();
    return () => dialog.close();
  }, []);

  return (
    <dialog ref={ref} class="modal" aria-label={title} onCancel={close}>
      <h2>{title}</h2>
      {children}
      <NoticeBar />
      <button type="button" class="close" onClick={close}>
        Close <Key name="Escape" />
      </button>
    </dialog>
  );
}
