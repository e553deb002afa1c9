import type { ReactNode } from 'react';
import { Banner } from '../app/ui/banner.tsx';
import { Button } from '../app/ui/button.tsx';
import { messageOf } from '../domain/refusal.ts';
import { Splash } from './splash.tsx';

/** In place of a blank page, when storage is switched off or a part of the app cannot be fetched. */
export function Broken({ error }: { error: unknown }): ReactNode {
  return (
    <Splash>
      <Banner tone="danger" title="The time logger cannot go on">
        {messageOf(error)}
      </Banner>
      <Button onPress={() => location.reload()}>Reload</Button>
    </Splash>
  );
}
