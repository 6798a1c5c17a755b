/** Its `click` asks for files. */
export function fileChooser(
  options: { accept: string; multiple?: boolean },
  take: (files: File[]) => void,
): HTMLInputElement {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.addEventListener('change', () => {
    take([...(input.files ?? [])]);
    // So that choosing the same file again is a change too.
    input.value = '';
  });
  return input;
}
