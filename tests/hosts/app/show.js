/** Puts an outcome on the page, for the test to read. */
export function show(outcome) {
  const output = document.createElement('output');
  output.textContent = JSON.stringify(outcome);
  document.body.append(output);
}

/** Shows the first message of a worker. */
export function showFrom(worker) {
  worker.onmessage = ({ data }) => show(data);
  worker.onerror = ({ message }) => show(`The worker failed: ${message}`);
}
