import { ChatsSwitch } from "../../components/ChatsSwitch";

export default function Settings(_: { page: string[] }) {
  return (
    <div class="page">
      <h1>Settings</h1>
      <ChatsSwitch />
    </div>
  );
}
