import "./settings.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../components/Icon";
import { Empty } from "../../components/States";
import { appPath } from "../../store/session";
import { pages } from "./pages";
import { Page } from "./parts/Page";
import { isOwner } from "./parts/place";

export default function Settings({ page: [name = "workspace", id] }: { page: string[] }) {
  const nav = useRef<HTMLElement>(null);
  // On a phone the links are one row, which scrolls.
  useLayoutEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [name]);
  return (
    <div class="settings">
      <nav ref={nav} class="settings-nav" aria-label="Settings">
        {pages
          .filter(({ ownersOnly }) => !ownersOnly || isOwner())
          .map(({ path, title, icon }) => (
            <a key={path} href={appPath(`/settings/${path}`)} aria-current={path === name ? "page" : undefined}>
              <Icon name={icon} />
              {title}
            </a>
          ))}
      </nav>
      <Chosen name={name} id={id} />
    </div>
  );
}

function Chosen({ name, id }: { name: string; id?: string }) {
  const page = pages.find(({ path }) => path === name);
  if (!page) return <Page title="No such page" about="Check the address for a slip, or choose a page from the list." />;
  if (!page.ownersOnly || isOwner()) return <page.View key={id} id={id} />;
  return (
    <Page title={page.title}>
      <Empty icon="lock" title="Only owners can see this">
        <p>
          The <a href={appPath("/settings/members")}>Members page</a> shows who they are.
        </p>
      </Empty>
    </Page>
  );
}
