import { openMailbox } from './mailbox.ts';

export const USERS = '/api/account/users';
export const BATCH = '/api/configurations/batch';
export const pathOf = (user) => `${USERS}/${user.identity.user.uuid}`;

export async function withMail(seller, onTestFinished) {
  const mailbox = await openMailbox();
  onTestFinished(mailbox.close);
  await seller.put('/api/account/mail', mailbox.settings('https://stock.example.com'));
  return mailbox;
}
