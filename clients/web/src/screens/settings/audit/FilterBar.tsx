import type { Schemas } from "../../../api/types";
import { type Option, Select, TextField } from "../parts/fields";
import { useList } from "../parts/loading";
import type { Member } from "../parts/place";
import { type Filters, setFilters } from "./filters";

const actions = Object.entries({
  request: "All answers",
  "request.allow": "Allowed",
  "request.deny": "Denied",
  message: "Messages",
  agent: "Agents",
  member: "Members and roles",
  key: "Keys",
  computer: "Computers",
  project: "Project settings",
  workspace: "Workspace settings",
}).map(([value, label]) => ({ value, label }));

export function FilterBar({ filters }: { filters: Filters }) {
  const members = useList<Member>("/members").data ?? [];
  const projects = useList<Schemas["Project"]>("/projects").data ?? [];
  const named = (items: { id: string; name: string }[]) => items.map(({ id, name }) => ({ value: id, label: name }));
  function select(name: keyof Filters, label: string, any: string, options: Option<string>[]) {
    const value = filters[name] ?? "";
    // An address may name someone who has left. The box must not then say that nothing is filtered.
    const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
    const all = [{ value: "", label: any }, ...options, ...unlisted];
    return <Select label={label} value={value} options={all} onChange={(id) => setFilters({ [name]: id })} />;
  }
  return (
    <fieldset class="audit-filters" aria-label="Filters">
      {select("member", "Who", "Anyone", named(members))}
      {select("action", "What", "Anything", actions)}
      {select("project", "Project", "Any project", named(projects))}
      <TextField type="date" label="From" value={filters.from ?? ""} onChange={(from) => setFilters({ from })} />
      <TextField type="date" label="To" value={filters.to ?? ""} onChange={(to) => setFilters({ to })} />
    </fieldset>
  );
}
