import { useEffect, useState } from "preact/hooks";

/** How many of `total` things to draw now. It rises by `step` a frame, so that a long list never blocks the page. */
export function useGradual(total: number, step: number): number {
  const [count, setCount] = useState(step);
  useEffect(() => {
    if (count < total) setCount(count + step);
    else if (count > total + step) setCount(total + step);
  }, [count, total, step]);
  return Math.min(count, total);
}
