import "./diff.css";
import { useMemo } from "preact/hooks";
import type { Change } from "../../api/types";
import { Code, Exact } from "../../components/Exact";
import { useGradual } from "../../components/gradual";
import { plural } from "../../text/words";
import { type Line, onlyWhitespace, parseHunks, spans } from "./hunks";

const BLOCK_LINES = 50;

const kinds = { create: "New file", overwrite: "Overwrites the existing file", delete: "Deletes the file", edit: "" };

export default function Diff({ changes }: { changes: Change[] }) {
  return (
    <>
      {changes.slice(0, useGradual(changes.length, 3)).map((change, i) => (
        <File key={i} change={change} />
      ))}
    </>
  );
}

function File({ change }: { change: Change }) {
  const { blocks, added, removed, whitespace, digits } = useMemo(() => {
    const lines = parseHunks(change.diff ?? "");
    const count = (kind: Line["kind"]) => lines.filter((line) => line.kind === kind).length;
    return {
      // Made once, these are skipped whenever the file is drawn again.
      blocks: Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, i) => (
        <Block key={i} lines={lines.slice(i * BLOCK_LINES, (i + 1) * BLOCK_LINES)} />
      )),
      added: count("added"),
      removed: count("removed"),
      whitespace: onlyWhitespace(lines),
      digits: String(lines.reduce((most, line) => Math.max(most, line.before ?? 0, line.after ?? 0), 10)).length,
    };
  }, [change.diff]);
  return (
    <figure class="diff" style={{ "--digits": digits }}>
      <figcaption class="row">
        <Code text={change.path} />
        {change.moved_to && (
          <span>
            moves to <Code text={change.moved_to} />
          </span>
        )}
        {change.outside && <span class="tag strong">Outside the project</span>}
        {kinds[change.kind] && (
          <span class={`tag ${change.kind === "create" ? "" : "strong"}`}>{kinds[change.kind]}</span>
        )}
        {!!change.replacements && <span class="tag">Replace all: {plural(change.replacements, "place")}</span>}
        {whitespace && <span class="tag">Only whitespace changes</span>}
        <span class="diff-tally">
          <span class="plus">+{added}</span> <span class="minus">−{removed}</span>
        </span>
      </figcaption>
      {blocks.slice(0, useGradual(blocks.length, 1))}
      {blocks.length === 0 && <p class="diff-line note">No lines are added or removed.</p>}
    </figure>
  );
}

function Block({ lines }: { lines: Line[] }) {
  return (
    <div class="diff-block">
      {lines.map((line, i) => (
        <div key={i} class={`diff-line ${line.kind}`} data-before={line.before} data-after={line.after}>
          <Text line={line} />
        </div>
      ))}
    </div>
  );
}

function Text({ line }: { line: Line }) {
  if (line.kind === "same" || line.kind === "note") return <Code text={line.text} />;
  const Tag = line.kind === "added" ? "ins" : "del";
  const parts = spans(line);
  return (
    <Tag class="exact">
      {parts.map(({ text, changed }, i) => {
        const words = <Words text={text} changed={changed} last={i === parts.length - 1} />;
        return changed ? <mark>{words}</mark> : words;
      })}
    </Tag>
  );
}

/** Draws spaces and tabs where they'd go unseen: when they are the whole of a change, or end the line. */
function Words({ text, changed, last }: { text: string; changed: boolean; last: boolean }) {
  const shown = last || (changed && !text.trim()) ? text.trimEnd() : text;
  return (
    <>
      <Exact text={shown} />
      {text
        .slice(shown.length)
        .split(/( +|\t)/)
        .map((run, i) => (i % 2 ? <span class={run === "\t" ? "tab" : "spaces"}>{run}</span> : <Exact text={run} />))}
    </>
  );
}
