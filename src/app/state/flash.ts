import { proxy } from 'valtio';

export interface Flash {
  tone: 'success' | 'warning' | 'danger';
  text: string;
  /** The screen that shows it. */
  path: string;
}

export const flash = proxy<{ current?: Flash }>({});

export function setFlash(tone: Flash['tone'], text: string, path = location.pathname): void {
  flash.current = { tone, text, path };
}

export function clearFlashUnlessAt(path: string): void {
  if (flash.current?.path !== path) flash.current = undefined;
}
