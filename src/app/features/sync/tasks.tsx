import type { ReactNode } from 'react';
import type { Task } from '../../../domain/wire/task.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useTaskRevision } from '../../data/use-task-revision.ts';
import { Badge } from '../../ui/badge.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { TASK_LABELS } from '../products/task-labels.ts';

export function useRecentTasks(): Task[] {
  return useServerData<{ tasks: Task[] }>('/api/tasks', useTaskRevision()).data?.tasks ?? [];
}

export function TaskList({ tasks }: { tasks: Task[] }): ReactNode {
  if (tasks.length === 0) return null;
  return (
    <section aria-label="Tasks">
      <Stack gap={10}>
        <h3>Tasks</h3>
        {tasks.map(
          ({ id, kind, status, done, total }) =>
            status === 'running' && (
              <Progress key={id} label={TASK_LABELS[kind]} done={done} total={total} />
            ),
        )}
        <ItemList>
          {tasks
            .filter(({ status }) => status !== 'running')
            .map(({ id, kind, status, message }) => (
              <Item key={id} title={TASK_LABELS[kind]} detail={message}>
                {status === 'done' ? (
                  <Badge tone="success">Done</Badge>
                ) : (
                  <Badge tone="danger">Failed</Badge>
                )}
              </Item>
            ))}
        </ItemList>
      </Stack>
    </section>
  );
}
