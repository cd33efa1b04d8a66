import { useMemo } from "preact/hooks";
import { renderMarkdown } from "./render";

export default function Markdown({ text }: { text: string }) {
  return <div class="markdown">{useMemo(() => renderMarkdown(text), [text])}</div>;
}
