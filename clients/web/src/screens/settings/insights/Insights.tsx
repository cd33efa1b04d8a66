import "./insights.css";
import { useState } from "preact/hooks";
import { api, withQuery } from "../../../api/client";
import { useLoad } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Notice } from "../../../components/Notice";
import { Empty } from "../../../components/States";
import { apiPath } from "../../../store/session";
import { plural } from "../../../text/words";
import { Select } from "../parts/fields";
import { Loaded } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { DayChart, ProjectChart } from "./charts";
import { dayName, type Measure, measures, reading } from "./measures";
import { Numbers } from "./Numbers";

const periods = ["7", "30", "90"].map((value) => ({ value, label: `Last ${value} days` }));

export function Insights() {
  const [days, setDays] = useState("30");
  const [projectId, setProjectId] = useState("");
  const tz = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const insights = useLoad(() => api.get<Schemas["Insights"]>(withQuery(apiPath("/insights"), { days, tz })), [days]);
  const projects = insights.data?.projects ?? [];
  const project = projects.find(({ project_id }) => project_id === projectId);
  const choices = projects.map(({ project_id, project }) => ({ value: project_id, label: project }));
  return (
    <Page title="Insights" about="How long agents waited for the answers that people gave in Beckon.">
      <div class="insights-filters">
        <Select label="Period" options={periods} value={days} onChange={setDays} />
        <Select
          label="Project"
          options={[{ value: "", label: "All projects" }, ...choices]}
          value={project?.project_id ?? ""}
          onChange={setProjectId}
        />
      </div>
      <Loaded load={insights}>
        {(all) =>
          all.total.answers === 0 ? (
            <Empty icon="chart" title="No answers in these days">
              <p>Once people answer agents here, this page shows how long the agents waited, by day and by project.</p>
            </Empty>
          ) : (
            <Charts all={all} project={project} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Charts({ all, project }: { all: Schemas["Insights"]; project?: Schemas["ProjectWaits"] }) {
  const [measure, setMeasure] = useState<Measure>(measures.median);
  const { total, by_day } = project ?? all;
  const days = by_day.map((waits, place) => ({ name: dayName(all.days[place] ?? ""), waits }));
  const projects = all.projects.map(({ project, total }) => ({ name: project, waits: total }));
  return (
    <>
      {all.partial && (
        <Notice>The log is too long to read at once, so this covers {plural(days.length, "day")}.</Notice>
      )}
      <fieldset class="measures" aria-label="What to chart">
        {Object.values(measures).map((each) => (
          <button
            key={each.label}
            type="button"
            class="box"
            aria-pressed={each === measure}
            onClick={() => setMeasure(each)}
          >
            <span class="muted small">{each.label}</span> <b>{reading(each, total)}</b>
          </button>
        ))}
      </fieldset>
      <Section title={`${measure.label}, by day`}>
        <DayChart days={days} measure={measure} />
        <Numbers by="Day" rows={days.filter(({ waits }) => waits.answers > 0)} />
      </Section>
      {!project && (
        <Section title={`${measure.label}, by project`}>
          <ProjectChart projects={projects} measure={measure} />
          <Numbers by="Project" rows={projects} />
        </Section>
      )}
    </>
  );
}
