import { toString as drawQrCode } from 'qrcode';
import { DEVICES_PATH } from '../../domain/lan-paths.ts';
import type { RunningServer } from '../start.ts';

/** Tells whoever started the server where to go next. */
export async function announce(server: RunningServer): Promise<void> {
  const lines = [`Packhouse is running at ${server.url}`];
  if (server.setupCode !== null)
    lines.push(
      `Open it to create your account. From another machine you will need the set-up code ${server.setupCode}`,
    );
  console.log([...lines, ...(await forOtherDevices(server))].join('\n'));
}

async function forOtherDevices({ url, https }: RunningServer): Promise<string[]> {
  if (!https) return [];
  const port = new URL(url).port || '80';
  const hosts = https.hosts();
  const addresses = hosts.map((host) => new URL(`https://${host}:${port}`).origin);
  const lines = [`It serves HTTPS at ${addresses.join(' and ') || `port ${port}`}`];
  if (!https.authority) return lines;

  const page = new URL(DEVICES_PATH, hosts[0] ? `http://${hosts[0]}:${port}` : url).href;
  lines.push('', `To set up a tablet or phone, open ${page} on it.`);
  if (process.stdout.isTTY) lines.push(await drawQrCode(page, { type: 'terminal', small: true }));
  const { name, root } = https.authority;
  return [...lines, `The fingerprint of "${name}" is ${root.fingerprint256}`];
}
