// Asks before it deploys. Run it with BECKON_SERVER and BECKON_KEY set.
import { Agent } from "beckon-sdk";

const agent = new Agent({ project: "shop" });
try {
  const { by } = await agent.approve({ tool: "deploy", command: "make deploy" });
  console.log(`Deploying, as allowed by ${by.name}`);
} catch (error) {
  console.error(`Not deploying: ${error.message}`);
  process.exitCode = 1;
}
