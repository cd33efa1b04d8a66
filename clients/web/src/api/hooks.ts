import { useEffect, useRef, useState } from "preact/hooks";
import { asProblem, type Problem } from "./client";

/** Runs one write at a time, and keeps why the last one failed. `run` resolves to whether it worked. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const running = useRef(false);
  async function run(action: () => Promise<unknown>): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true });
    let problem: Problem | undefined;
    try {
      await action();
    } catch (error) {
      problem = asProblem(error);
    }
    running.current = false;
    setState({ busy: false, problem });
    return !problem;
  }
  return { ...state, run };
}

export type Action = ReturnType<typeof useAction>;

/** Loads when `inputs` change and on `reload`. What was loaded stays on screen until its successor arrives. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]) {
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ data }),
      (error) => wanted && setState({ problem: asProblem(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((n) => n + 1), set: (data: T) => setState({ data }) };
}
