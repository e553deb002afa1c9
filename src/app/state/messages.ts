import { proxy } from 'valtio';
import { escapeHtml } from '../../domain/text.ts';

const DEFAULT_SECONDS = 30;

export interface NewMessage {
  type: 'info' | 'warn' | 'warning' | 'danger' | 'error';
  title?: string;
  /** HTML. It is sanitised when it is shown. */
  message: string;
  /** True for 30 seconds, or a number of seconds. */
  autoClose?: boolean | number;
  dismissable?: boolean;
}

export interface Message extends NewMessage {
  id: number;
  secondsLeft?: number;
}

export const messages = proxy<{ shown: Message[] }>({ shown: [] });
let nextId = 0;

export function removeMessage(id: number): void {
  messages.shown = messages.shown.filter((message) => message.id !== id);
}

export function addMessage({
  autoClose = false,
  dismissable = true,
  ...content
}: NewMessage): void {
  const id = nextId++;
  const seconds = autoClose === true ? DEFAULT_SECONDS : Number(autoClose);
  messages.shown.push({
    ...content,
    id,
    dismissable,
    secondsLeft: seconds > 0 ? seconds : undefined,
  });
  if (seconds <= 0) return;

  const countdown = setInterval(() => {
    const message = messages.shown.find((each) => each.id === id);
    if (message?.secondsLeft !== undefined && --message.secondsLeft > 0) return;
    clearInterval(countdown);
    removeMessage(id);
  }, 1000);
}

/** Opens a tab, or says why nothing happened. */
export function openWindow(url: string): void {
  if (open(url, '_blank')) return;
  const link = `<a href="${escapeHtml(url)}" target="_blank">Open it yourself.</a>`;
  addMessage({
    type: 'error',
    message: `The PopUp/Tab/Window did not open. You probably have PopUp blocker enabled... ${link}`,
  });
}
