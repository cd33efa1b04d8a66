import { useState } from "preact/hooks";
import type { Todos } from "../../api/types";
import { Icon } from "../../components/Icon";
import { narrow } from "../../store/device";
import { recall, remember } from "../../store/storage";

const marks = {
  pending: ["circle", "To do"],
  in_progress: ["working", "In progress"],
  completed: ["done", "Done"],
} as const;

/** Unless the person has just said otherwise, it folds while a card needs the room. */
export function TodoList({ todos, asking }: { todos: Todos["items"]; asking: boolean }) {
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? (!asking && (recall<boolean>("todos-open") ?? !narrow.value));
  if (todos.length === 0) return null;
  const done = todos.filter(({ status }) => status === "completed").length;
  const current =
    todos.find(({ status }) => status === "in_progress") ?? todos.find(({ status }) => status === "pending");
  function toggle() {
    remember("todos-open", !open, 365);
    setOpen(!open);
  }
  return (
    <section class={`todos ${open ? "open" : ""}`} aria-label="Todo list">
      <button type="button" aria-expanded={open} onClick={toggle}>
        <Icon name={open ? "down" : "forward"} />
        <b>
          {done}/{todos.length}
        </b>{" "}
        <bdi class="clip">{current?.text ?? "All done"}</bdi>
      </button>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        <ol class="plain-list" tabIndex={0}>
          {todos.map(({ text, status }, i) => (
            <li key={i} class={status}>
              <Icon name={marks[status][0]} />
              <span class="unseen">{marks[status][1]}: </span>
              <bdi>{text}</bdi>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
