/**
 * A keyboard-type scanner on a page. Like a real one it sends its keys in a burst, without waiting
 * for the page to take each.
 */
export async function scannerOn(page) {
  const session = await page.context().newCDPSession(page);
  const press = (key, text) => [
    session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text }),
    session.send('Input.dispatchKeyEvent', { type: 'keyUp', key }),
  ];
  return (code) =>
    Promise.all([...[...code].flatMap((key) => press(key, key)), ...press('Enter', '\r')]);
}
