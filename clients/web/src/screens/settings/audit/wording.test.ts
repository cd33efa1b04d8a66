import { expect, test } from "vitest";
import type { Entry } from "./log";
import { didWhat } from "./wording";

test.each(["plan", "draft"])("an answer to a %s names it", (subject) => {
  expect(didWhat({ action: "request.allow", subject, agent: "Ada" } as Entry)).toBe(`allowed a ${subject} from Ada`);
});
