/** Opens a client's event stream, and gathers what it sends. */
export async function listenTo(client) {
  const { body } = await client.fetch('/api/sse-messenger');
  const stream = { events: [], state: 'open' };

  async function gather() {
    let unread = '';
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      const messages = (unread + text).split('\n\n');
      unread = messages.pop();
      stream.events.push(...messages.map((message) => JSON.parse(message.slice('data: '.length))));
    }
  }
  gather().then(
    () => (stream.state = 'ended'),
    () => (stream.state = 'cut'),
  );
  return stream;
}
