import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { eventually } from './eventually.ts';

/** A real SMTP server on loopback, which keeps what it is sent. */
export async function openMailbox() {
  const received = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) =>
      password === 'mail-secret'
        ? done(null, { user: username })
        : done(new Error('Wrong password')),
    onData(stream, { envelope }, done) {
      simpleParser(stream).then(({ subject, text, html, headers }) => {
        received.push({
          to: envelope.rcptTo.map(({ address }) => address),
          subject,
          text,
          html,
          headers,
        });
        done();
      }, done);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address();

  return {
    received,
    url: `smtp://shop:mail-secret@127.0.0.1:${port}`,
    settings: (appUrl) => ({
      host: '127.0.0.1',
      port,
      security: 'none',
      username: 'shop',
      password: 'mail-secret',
      from: 'shop@example.com',
      appUrl,
    }),
    next: () => eventually(() => received.shift(), 'a mail arrives'),
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}

export function linkIn(mail) {
  return new URL(/http\S+/.exec(mail.text)[0]);
}
