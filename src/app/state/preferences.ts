import { proxy } from 'valtio';
import { browserStore } from '../../offline/browser-store.ts';

export const preferences = proxy({ darkMode: false });

function applyDarkMode(on: boolean): void {
  preferences.darkMode = on;
  document.documentElement.dataset.theme = on ? 'dark' : 'light';
  document
    .querySelector('meta[name=theme-color]')
    ?.setAttribute('content', on ? '#191d1b' : '#ffffff');
}

export async function restorePreferences(): Promise<void> {
  applyDarkMode((await browserStore.get('darkMode').catch(() => undefined)) ?? false);
}

export function setDarkMode(on: boolean): void {
  applyDarkMode(on);
  void browserStore.set('darkMode', on);
}
