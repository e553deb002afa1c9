import type { ReactNode } from 'react';
import type { FormOptions, FormState } from '../app/forms/use-form.ts';
import { TextField } from '../app/ui/fields.tsx';
import { unique } from '../domain/collections.ts';
import { MAX_NAME_LENGTH, type Activity } from '../domain/time-logs/entries.ts';
import { storableText } from '../domain/text.ts';

const SUGGESTIONS = 30;

/** As the server would take it, so that nothing logged offline is refused for its wording. */
function tidy(name: string): string {
  return storableText(name, MAX_NAME_LENGTH).trim();
}

export function activityIn({ project, task }: Activity): Activity {
  return { project: tidy(project), task: tidy(task) };
}

export const ACTIVITY_FIELDS: FormOptions<Activity>['fields'] = {
  project: { label: 'Project', check: (name) => (tidy(name) ? undefined : 'Name the project.') },
  task: { label: 'Task' },
};

interface Props {
  form: Pick<FormState<Activity>, 'field' | 'values'>;
  /** Newest first. */
  known: readonly Activity[];
}

export function ActivityFields({ form, known }: Props): ReactNode {
  const offer = (names: string[]): { value: string; label: string }[] =>
    unique(names.filter(Boolean))
      .slice(0, SUGGESTIONS)
      .map((value) => ({ value, label: value }));
  const ofProject = known.filter(({ project }) => project === form.values.project);
  const common = { maxLength: MAX_NAME_LENGTH, autoComplete: 'off' };
  return (
    <>
      <TextField
        {...form.field('project')}
        {...common}
        suggestions={offer(known.map(({ project }) => project))}
      />
      <TextField
        {...form.field('task')}
        {...common}
        suggestions={offer(ofProject.map(({ task }) => task))}
      />
    </>
  );
}
