import { Solo } from "../../components/Solo";

export default function Invite(_: { token: string }) {
  return <Solo title="Invitation">This page isn't built yet.</Solo>;
}
