// The list of keys.
import { offeredCommands } from "../commands.js";
import { useDebugger } from "../context.js";
import { Key } from "../parts/controls.js";
import { Modal } from "../parts/modal.js";

export function KeysDialog() {
  const commands = offeredCommands(useDebugger().controller);
  const groups = new Set(commands.map(({ group }) => group));
  return (
    <Modal title="Keys">
      <div class="keys">
        {[...groups].map((title) => (
          <section key={title}>
            <h3>{title}</h3>
            {commands
              .filter(({ group }) => group === title)
              .map(({ label, keys }) => (
                <p key={label}>
                  <span class="grow">{label}</span>
                  {keys.map((key) => (
                    <Key key={key} name={key} />
                  ))}
                </p>
              ))}
          </section>
        ))}
      </div>
      <p class="dim">
        A list, memory or the pixel cursor takes the arrows while it has the focus. <Key name="," /> and{" "}
        <Key name="." /> step through frames even then.
      </p>
    </Modal>
  );
}
