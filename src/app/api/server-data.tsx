import type { ReactNode } from 'react';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { Muted } from '../ui/layout.tsx';
import type { ServerData } from './use-server-data.ts';

/** Shows what the server sent, or that it is on its way, or why it did not come. */
export function FromServer<Body>({
  source,
  children,
}: {
  source: ServerData<Body>;
  children: (body: Body) => ReactNode;
}): ReactNode {
  if (source.data) return children(source.data);
  if (!source.failure)
    return (
      <span aria-busy>
        <Muted>Loading…</Muted>
      </span>
    );
  return (
    <Banner tone="warning" action={<Button onPress={source.reload}>Try again</Button>}>
      {source.failure.message}
    </Banner>
  );
}
