/** Stands in for `signal.reason` and `throwIfAborted`, which the oldest supported browsers lack. */
export function cancelled(): DOMException {
  return new DOMException('The reading was cancelled.', 'AbortError');
}
