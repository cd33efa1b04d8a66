import { type AutomaticSpeechRecognitionPipeline, softmax, type Tensor } from "@huggingface/transformers";

/** The threshold of OpenAI's own transcriber. */
const NO_SPEECH = 0.6;

/**
 * Given no speech, Whisper writes words all the same. But what it predicts after the prompt's first token says how
 * sure it is that there were none, and the library doesn't pass that on. The returned function reports whether any
 * window since its last call held speech.
 */
export function watchForSpeech({ model, tokenizer }: AutomaticSpeechRecognitionPipeline): () => boolean {
  const [noSpeech] = tokenizer.encode("<|nocaptions|>", { add_special_tokens: false });
  const forward = model.forward.bind(model);
  let heard = false;
  model.forward = async (inputs) => {
    const outputs = await forward(inputs);
    const { dims, data } = outputs.logits as Tensor;
    // Only a window's first step takes more than one token: its prompt.
    if (dims[1] > 1) heard ||= softmax((data as Float32Array).subarray(0, dims[2]))[noSpeech] < NO_SPEECH;
    return outputs;
  };
  return () => {
    const result = heard;
    heard = false;
    return result;
  };
}
