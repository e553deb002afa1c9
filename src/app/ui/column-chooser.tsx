import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Checkbox } from './fields.tsx';
import { Stack } from './layout.tsx';
import { Panel } from './overlays.tsx';

export interface ChoosableColumn {
  id: string;
  header: string;
  /** It holds the link that opens the row, so it cannot be hidden. */
  fixed?: boolean;
}

interface Props {
  columns: readonly ChoosableColumn[];
  chosen: readonly string[];
  onChange: (ids: readonly string[]) => void;
}

export function ColumnChooser({ columns, chosen, onChange }: Props): ReactNode {
  return (
    <Panel label="Columns" trigger={<Button icon={Columns3}>Columns</Button>}>
      {() => (
        <Stack gap={8}>
          {columns.map(({ id, header, fixed }) => (
            <Checkbox
              key={id}
              label={header}
              value={fixed ?? chosen.includes(id)}
              isDisabled={fixed}
              onChange={(on) =>
                onChange(on ? [...chosen, id] : chosen.filter((each) => each !== id))
              }
            />
          ))}
        </Stack>
      )}
    </Panel>
  );
}
