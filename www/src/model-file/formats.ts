const MODEL_EXTENSIONS = ['.glb', '.gltf', '.obj'];

/** What a file chooser offers: a model, and the buffers of a `.gltf`. */
export const MODEL_CHOICE = { accept: [...MODEL_EXTENSIONS, '.bin'].join(), multiple: true };

/** In lower case, with its dot. Empty if the name has none. */
export function extensionOf({ name }: File): string {
  return name.match(/\.[^.]*$/)?.[0].toLowerCase() ?? '';
}

export function isModelFile(file: File): boolean {
  return MODEL_EXTENSIONS.includes(extensionOf(file));
}
