import type { RunningServer } from '../start.ts';

/** Tells whoever started the server where to go next. */
export function announce({ url, setupCode }: RunningServer): void {
  const firstRun = `\nOpen it to create your account. From another machine you will need the set-up code ${setupCode ?? ''}`;
  console.log(`Packhouse is running at ${url}${setupCode === null ? '' : firstRun}`);
}
