import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function versionIn(file: string | URL): string {
  return (JSON.parse(readFileSync(file, 'utf8')) as { version: string }).version;
}

export const APP_VERSION = versionIn(new URL('../../package.json', import.meta.url));

/** The version of the app that is being served, which is what an open page would get by reloading. */
export function servedVersion(webDir: string): string {
  const file = join(webDir, 'version.json');
  return existsSync(file) ? versionIn(file) : APP_VERSION;
}
