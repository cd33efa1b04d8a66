import { useLayoutEffect } from "preact/hooks";
import { navigate } from "../../router/location";
import { me } from "../../store/session";
import { recall } from "../../store/storage";
import { NewWorkspace } from "./NewWorkspace";

/** Goes on to the workspace that was open last. */
export function Start() {
  const all = me.value?.workspaces ?? [];
  const id = (all.find((w) => w.id === recall("workspace")) ?? all[0])?.id;
  useLayoutEffect(() => {
    if (id) navigate(`/w/${id}`, { replace: true });
  }, [id]);
  return id ? null : <NewWorkspace />;
}
