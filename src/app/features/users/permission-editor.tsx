import type { ReactNode } from 'react';
import {
  ALL_PERMISSIONS,
  type Permission,
  type Role,
} from '../../../domain/accounts/permissions.ts';
import { groupBy } from '../../../domain/collections.ts';
import type { Template } from '../../../domain/wire/account.ts';
import { useApp } from '../../data/context.tsx';
import type { FieldBinding } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Switch } from '../../ui/fields.tsx';
import { Inline, Muted } from '../../ui/layout.tsx';
import { PERMISSION_LABELS } from './permission-labels.ts';
import styles from './users.module.css';

const GROUPS = groupBy(
  Object.keys(PERMISSION_LABELS) as Permission[],
  (permission) => PERMISSION_LABELS[permission][0],
);

interface Props {
  role: FieldBinding<Role>;
  permissions: FieldBinding<Permission[]>;
  templates: Template[];
}

/** A permission that the editing user lacks stays as it is, whichever template is chosen. */
export function PermissionEditor({
  role,
  permissions: { value, onChange },
  templates,
}: Props): ReactNode {
  const { can, account } = useApp();
  const choose = (wanted: Permission[]): void =>
    onChange(ALL_PERMISSIONS.filter((each) => (can(each) ? wanted : value).includes(each)));

  return (
    <>
      {account.role === 'owner' && (
        <Switch
          label="Owner"
          help="May do everything, including billing, e-mail settings and making other owners."
          value={role.value === 'owner'}
          onChange={(on) => role.onChange(on ? 'owner' : 'user')}
        />
      )}
      {role.value === 'user' && (
        <>
          <Inline>
            <Muted>Start from</Muted>
            {templates.map(({ name, permissions }) => (
              <Button key={name} onPress={() => choose(permissions)}>
                {name}
              </Button>
            ))}
            <Button variant="quiet" onPress={() => choose([])}>
              Nothing
            </Button>
          </Inline>
          <div className={styles.groups}>
            {[...GROUPS].map(([group, members]) => (
              <fieldset key={group}>
                <legend>{group}</legend>
                {members.map((permission) => (
                  <Checkbox
                    key={permission}
                    label={PERMISSION_LABELS[permission][1]}
                    help={permission}
                    isDisabled={!can(permission)}
                    value={value.includes(permission)}
                    onChange={(on) =>
                      choose(
                        on ? [...value, permission] : value.filter((other) => other !== permission),
                      )
                    }
                  />
                ))}
              </fieldset>
            ))}
          </div>
        </>
      )}
    </>
  );
}
