import { PackageCheck, Tag, Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { TargetTiles } from '../../shell/target-tiles.tsx';
import { TARGETS } from '../../shell/targets.ts';
import { Page } from '../../ui/layout.tsx';

export function SettingsHomePage(): ReactNode {
  return (
    <Page title="Settings" subtitle="These apply to everyone in the account." size="narrow">
      <TargetTiles
        tiles={[
          [TARGETS['settings.products'], Tag, 'Constants, custom fields, packs and imports'],
          [TARGETS['settings.tags'], Tags, 'The tree that products are sorted into'],
          [
            TARGETS['settings.orders'],
            PackageCheck,
            'Time zone, packing slips and shipping methods',
          ],
        ]}
      />
    </Page>
  );
}
