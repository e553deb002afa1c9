import { Ellipsis, X } from 'lucide-react';
import { useState, type ComponentType, type ReactNode } from 'react';
import type { Permission } from '../../../domain/accounts/permissions.ts';
import { DEFAULT_VIEW, type CatalogueView } from '../../../workers/catalogue/view.ts';
import { useApp } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem } from '../../ui/overlays.tsx';
import { PHONE, useMedia, WIDE } from '../../ui/use-media.ts';
import { ExportProducts } from '../export/export-products.tsx';
import { GroupProducts } from '../groups/group-products.tsx';
import { LabelsDialog } from '../labels/labels-dialog.tsx';
import { AssignCalculators } from '../pricing/assign-calculators.tsx';
import { ChangeTags, SetLocation, SetStatus, SetVendor, type BulkProps } from './bulk-dialogs.tsx';
import styles from './product-list.module.css';
import type { RowSelection } from './use-row-selection.ts';

interface BulkAction {
  label: string;
  /** The user needs one permission from each list. */
  needs: Permission[][];
  Dialog: ComponentType<BulkProps>;
}

const ACTIONS: BulkAction[] = [
  { label: 'Set status', needs: [['ProductEdit']], Dialog: SetStatus },
  { label: 'Change tags', needs: [['ProductEdit']], Dialog: ChangeTags },
  {
    label: 'Set calculators',
    needs: [['CalculatorView'], ['CostEdit', 'PriceEdit']],
    Dialog: AssignCalculators,
  },
  { label: 'Set location', needs: [['ProductEdit']], Dialog: SetLocation },
  { label: 'Set vendor', needs: [['ProductEdit'], ['VendorView']], Dialog: SetVendor },
  { label: 'Group variants', needs: [['ProductEdit']], Dialog: GroupProducts },
  { label: 'Print labels', needs: [], Dialog: LabelsDialog },
];

interface Props {
  selection: RowSelection;
  view: CatalogueView;
  /** How many products the list shows. */
  total: number;
}

/** Takes the place of the filters while products are selected, so that no row moves. */
export function BulkBar({ selection, view, total }: Props): ReactNode {
  const { can, workspace } = useApp();
  const [open, setOpen] = useState<{ Dialog: BulkAction['Dialog']; ids: number[] }>();
  const { size } = selection.ids;
  const [phone, wide] = [useMedia(PHONE), useMedia(WIDE)];
  const promoted = phone ? 0 : wide ? 4 : 2;
  const actions = ACTIONS.filter(({ needs }) => needs.every((anyOf) => can(...anyOf)));
  /** A product may have been deleted since it was selected. */
  function start({ Dialog }: BulkAction): void {
    void workspace.catalogue
      .ids(DEFAULT_VIEW)
      .then((all) => setOpen({ Dialog, ids: all.filter((id) => selection.ids.has(id)) }));
  }

  return (
    <div className={styles.bar} role="group" aria-label="Selected products">
      <Button variant="quiet" icon={X} aria-label="Clear the selection" onPress={selection.clear} />
      <strong>{formatCount(size)} selected</strong>
      {size < total && (
        <Button variant="quiet" onPress={() => void selection.addAll(view)}>
          {phone ? 'All' : 'Select all'} {formatCount(total)}
        </Button>
      )}
      <span className={styles.spacer} />
      {actions.slice(0, promoted).map((action) => (
        <Button key={action.label} onPress={() => start(action)}>
          {action.label}
        </Button>
      ))}
      {actions.length > promoted && (
        <Menu
          trigger={
            phone ? (
              <Button icon={Ellipsis} aria-label="Actions" />
            ) : (
              <Button icon={Ellipsis}>More</Button>
            )
          }
        >
          {actions.slice(promoted).map((action) => (
            <MenuItem key={action.label} onAction={() => start(action)}>
              {action.label}
            </MenuItem>
          ))}
        </Menu>
      )}
      <ExportProducts ids={selection.ids} />
      {open && <open.Dialog ids={open.ids} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
