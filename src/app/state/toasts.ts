import { proxy, ref } from 'valtio';

const SHOWN_MS = 7000;
const MAX_SHOWN = 3;

export interface Toast {
  id: number;
  tone: 'plain' | 'danger';
  text: string;
  action?: { label: string; run: () => void };
}

export const toasts = proxy<{ shown: Toast[] }>({ shown: [] });
let nextId = 0;

export function dismissToast(id: number): void {
  toasts.shown = toasts.shown.filter((toast) => toast.id !== id);
}

function add(toast: Omit<Toast, 'id'>): number {
  const id = nextId++;
  // A new confirmation replaces the last, so that Undo always means the latest action.
  const kept = toasts.shown.filter(({ tone, text }) => tone === 'danger' && text !== toast.text);
  toasts.shown = [...kept, ref({ ...toast, id })].slice(-MAX_SHOWN);
  return id;
}

export function showToast(text: string, action?: Toast['action']): void {
  const id = add({ tone: 'plain', text, action });
  setTimeout(() => dismissToast(id), SHOWN_MS);
}

/** Stays until it is dismissed. */
export function showError(text: string): void {
  add({ tone: 'danger', text });
}
