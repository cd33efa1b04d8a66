import { Solo } from "../../components/Solo";

export default function Connect() {
  return <Solo title="Connect a computer">This page isn't built yet.</Solo>;
}
