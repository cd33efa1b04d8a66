import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { Code, Exact } from "../../../components/Exact";

const parser = new MarkdownIt({ html: false, breaks: true, linkify: true, maxNesting: 20 });

// Otherwise README.md would be taken for a site.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

// An address stays as the agent wrote it, until `link` reads it as the browser will.
parser.normalizeLink = parser.normalizeLinkText = (address) => address;

const TAGS = new Set("p ul ol li blockquote strong em s table thead tbody tr th td".split(" "));

/** A link goes only to the web, in a new tab, and shows where: its words are the agent's and could say anything. */
function link(address: unknown, words: ComponentChild[], spelledOut = false): ComponentChild {
  const url = URL.canParse(String(address)) ? new URL(String(address)) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return words;
  return (
    <>
      <a href={url.href} target="_blank" rel="noopener noreferrer">
        {words}
      </a>
      {(!spelledOut || url.username) && <bdi class="muted"> ({url.host})</bdi>}
    </>
  );
}

function element(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") return link(token.attrGet("href"), children, token.info === "auto");
  // An agent's headings stay out of the page's own outline.
  if (/^h\d$/.test(token.tag)) return h("p", { class: "heading", dir: "auto" }, children);
  if (token.tag === "ol") return h("ol", { start: Number(token.attrGet("start") ?? 1) }, children);
  return TAGS.has(token.tag) ? h(token.tag, { dir: token.tag === "p" ? "auto" : undefined }, children) : children;
}

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return build(token.children ?? []);
    case "code_inline":
      return <Code text={token.content} />;
    case "fence":
    case "code_block":
      return (
        <pre class="exact">
          <Exact text={token.content.replace(/\n$/, "")} />
        </pre>
      );
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "image":
      return link(token.attrGet("src"), [`Image: ${token.content}`]);
    default:
      // An entity such as &#x202E; becomes a direction override only now, after the server has looked for those.
      return <Exact text={token.content.replace(/\p{Zs}/gu, " ")} />;
  }
}

function build(tokens: Token[]): ComponentChild[] {
  let children: ComponentChild[] = [];
  const parents: [Token, ComponentChild[]][] = [];
  for (const token of tokens) {
    if (token.nesting === 0) children.push(leaf(token));
    else if (token.nesting === 1) {
      parents.push([token, children]);
      children = [];
    } else {
      const [opener, siblings] = parents.pop() ?? [token, []];
      siblings.push(element(opener, children));
      children = siblings;
    }
  }
  return children;
}

/** Markdown as elements of a few harmless kinds. No HTML is ever parsed, and nothing in the result loads or runs. */
export const renderMarkdown = (text: string) => build(parser.parse(text, {}));
