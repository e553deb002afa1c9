/**
 * A keyboard-type scanner on a page. Like a real one it sends its keys in a burst, without waiting
 * for the page to take each.
 */
export async function scannerOn(page) {
  const session = await page.context().newCDPSession(page);
  const press = (key, text, timestamp?) => [
    session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text, timestamp }),
    session.send('Input.dispatchKeyEvent', { type: 'keyUp', key }),
  ];
  return (code, { enters = 1 } = {}) => {
    // A busy machine must not put a pause between two Enters.
    const timestamp = enters > 1 ? Date.now() / 1000 : undefined;
    return Promise.all([
      ...[...code].flatMap((key) => press(key, key, timestamp)),
      ...Array.from({ length: enters }, () => press('Enter', '\r', timestamp)).flat(),
    ]);
  };
}
