import { useState, type ReactNode } from 'react';
import type { FileSettings, Question } from '../../../workers/file-reading.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Inline } from '../../ui/layout.tsx';

interface Props {
  question: Question;
  onAnswer: (settings: FileSettings) => void;
}

const CHOICES: Partial<Record<string, { title: string; answers: [string, FileSettings][] }>> = {
  decimal: {
    title: 'How are numbers written in this file?',
    answers: [
      ['Point, as in 1,234.50', { decimal: 'point' }],
      ['Comma, as in 1.234,50', { decimal: 'comma' }],
    ],
  },
  dates: {
    title: 'How are dates written in this file?',
    answers: [
      ['Day first: 03/04 is 3 April', { dates: 'day-first' }],
      ['Month first: 03/04 is March 4', { dates: 'month-first' }],
      ['Year first: 26/03/04 is 4 March 2026', { dates: 'year-first' }],
    ],
  },
};

/** Asks what the file leaves open. A missing column is answered in the list of columns. */
export function QuestionCard({ question, onAnswer }: Props): ReactNode {
  if (question.setting === 'date') return <DateQuestion question={question} onAnswer={onAnswer} />;
  const choice = CHOICES[question.setting];
  if (!choice) return <Banner tone="danger">{question.message}</Banner>;
  return (
    <Card title={choice.title}>
      <p>{question.message}</p>
      <Inline>
        {choice.answers.map(([label, settings]) => (
          <Button key={label} onPress={() => onAnswer(settings)}>
            {label}
          </Button>
        ))}
      </Inline>
    </Card>
  );
}

function DateQuestion({ question, onAnswer }: Props): ReactNode {
  const [date, setDate] = useState('');
  return (
    <Card title="When were these sales made?">
      <p>
        {question.message} For a summary of up to a month, give its last day. Date a longer one by
        its first day, or reorder suggestions would take all of it for recent demand.
      </p>
      <Inline>
        <TextField label="Day of the sales" type="date" value={date} onChange={setDate} />
      </Inline>
      <Inline>
        <Button
          variant="primary"
          isDisabled={!/^(19[7-9]\d|20\d\d)-/.test(date)}
          onPress={() => onAnswer({ date })}
        >
          Use this day
        </Button>
      </Inline>
    </Card>
  );
}
