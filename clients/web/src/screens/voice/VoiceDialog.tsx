import type { Manifest } from "../../../../voice/src/messages";
import { useLoad } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { Switch } from "../../components/Switch";
import { Select } from "../settings/parts/fields";
import { followReplies, useVoices } from "./aloud";
import { language, languageOptions } from "./languages";
import { prefer, preferences } from "./preferences";
import { microphones, pickMicrophone } from "./recorder";
import { canRun, megabytes, systemDictation } from "./whisper";

interface Props {
  manifest?: Manifest;
  projectId: string;
  onAgree: () => void;
  onClose: () => void;
}

export function VoiceDialog({ manifest, projectId, onAgree, onClose }: Props) {
  function agree() {
    prefer({ agreed: true });
    onAgree();
    onClose();
  }
  return (
    <Dialog title="Voice" onClose={onClose}>
      {!manifest || !canRun() ? (
        <Notice>
          <p>
            {manifest ? "This browser can't run the speech model." : "This Beckon was set up without the speech model."}{" "}
            {systemDictation}
          </p>
        </Notice>
      ) : preferences().agreed ? (
        <DictationSettings />
      ) : (
        <Consent manifest={manifest} onAgree={agree} />
      )}
      <ReadAloud projectId={projectId} />
    </Dialog>
  );
}

function Consent({ manifest, onAgree }: { manifest: Manifest; onAgree: () => void }) {
  const size = useLoad(() => megabytes(manifest), []).data;
  return (
    <>
      <p>
        Hold the microphone, or Alt+Space, and speak. Your speech is turned into text in this browser, and no audio
        leaves the device.
      </p>
      <p class="muted">That takes a speech model, which is downloaded once from this Beckon and then kept.</p>
      <Button kind="primary" icon="download" busy={!size} onClick={onAgree}>
        Download the model{size && ` (${size} MB)`}
      </Button>
    </>
  );
}

function DictationSettings() {
  const inputs = useLoad(microphones, []).data ?? [];
  const { review, microphone } = preferences();
  return (
    <>
      <Switch label="Send on release" checked={!review} onChange={(send) => prefer({ review: !send })} />
      <Select
        label="Language"
        options={languageOptions()}
        value={language()}
        onChange={(language) => prefer({ language })}
      />
      {inputs.length > 0 ? (
        <Select
          label="Microphone"
          options={inputs.map(({ deviceId, label }) => ({ value: deviceId, label }))}
          value={pickMicrophone(inputs, microphone) ?? ""}
          onChange={(microphone) => prefer({ microphone })}
        />
      ) : (
        <p class="muted small">Once you have dictated, you can choose a microphone here.</p>
      )}
    </>
  );
}

function ReadAloud({ projectId }: { projectId: string }) {
  const { aloud = [] } = preferences();
  const able = useVoices().length > 0;
  function change(on: boolean) {
    prefer({ aloud: on ? [...aloud, projectId] : aloud.filter((id) => id !== projectId) });
    if (on) followReplies();
    else speechSynthesis.cancel();
  }
  return (
    <>
      <Switch
        label="Read this project's replies aloud"
        checked={aloud.includes(projectId)}
        disabled={!able && !aloud.includes(projectId)}
        onChange={change}
      />
      {!able && (
        <p class="muted small">
          This device has no voice of its own, and one that works online would be sent the text.
        </p>
      )}
    </>
  );
}
