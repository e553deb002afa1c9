import { X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Dialog as AriaDialog,
  DialogTrigger,
  Heading,
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuTrigger,
  Modal,
  ModalOverlay,
  Popover,
  Separator,
} from 'react-aria-components';
import { Button } from './button.tsx';
import { cx } from './class-names.ts';
import styles from './overlays.module.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className={styles.scrim}>
      <Modal className={cx(styles.surface, styles.modal, wide && styles.wide)}>
        <AriaDialog className={styles.dialog}>
          <div className={styles.dialogHeader}>
            <Heading slot="title">{title}</Heading>
            <Button variant="quiet" icon={X} aria-label="Close" onPress={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function Drawer({ title, onClose, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className={styles.scrim}>
      <Modal className={styles.drawer}>
        <AriaDialog aria-label={title}>{children}</AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface PanelProps {
  label: string;
  trigger: ReactNode;
  /** As wide as its content. */
  fitted?: boolean;
  children: (close: () => void) => ReactNode;
}

/** Free content that opens under a button. */
export function Panel({ label, trigger, fitted, children }: PanelProps): ReactNode {
  return (
    <DialogTrigger>
      {trigger}
      <Popover placement="bottom end" className={cx(styles.surface, !fitted && styles.panel)}>
        <AriaDialog aria-label={label} className={styles.dialog}>
          {({ close }) => children(close)}
        </AriaDialog>
      </Popover>
    </DialogTrigger>
  );
}

export function Menu({
  trigger,
  children,
}: {
  trigger: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover placement="bottom end" className={styles.surface}>
        <AriaMenu className={styles.menu}>{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  onAction: () => void;
  children: string;
}

export function MenuItem({ icon: Icon, danger, onAction, children }: MenuItemProps): ReactNode {
  return (
    <AriaMenuItem
      className={cx(styles.menuItem, danger && styles.danger)}
      textValue={children}
      onAction={onAction}
    >
      {Icon && <Icon />}
      {children}
    </AriaMenuItem>
  );
}

export function MenuSeparator(): ReactNode {
  return <Separator className={styles.separator} />;
}
