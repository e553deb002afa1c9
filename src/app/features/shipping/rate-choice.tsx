import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Order } from '../../../domain/wire/order.ts';
import type { Rate, Rating } from '../../../domain/wire/shipping.ts';
import { api, explain } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { FormActions } from '../../forms/form.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { OptionList } from '../../ui/option-list.tsx';
import { formatPostage } from '../postage/use-postage.ts';

export const TOO_SLOW = "No service is sure to meet the buyer's method. This is the fastest.";

const arrivalDays = new Intl.DateTimeFormat('en-US', {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  timeZone: 'UTC',
});

export function arrivalOf({ deliveryDate }: Rate): string {
  return deliveryDate ? `By ${arrivalDays.format(new Date(deliveryDate))}` : 'No delivery date';
}

interface Props {
  order: Order;
  parcel: number;
  rating: Rating;
  onAttempt: (wasBought: boolean) => void;
}

export function RateChoice({ order, parcel, rating, onAttempt }: Props): ReactNode {
  const [rateId, setRateId] = useState(rating.recommended);
  const [buying, setBuying] = useState(false);
  const [problem, setProblem] = useState<string>();
  const chosen = rating.rates.find((rate) => rate.rateId === rateId);
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' });
  }, []);

  async function buy(): Promise<void> {
    setBuying(true);
    const result = await api('POST', `/api/shipping/${order.id}/purchase`, { rateId, parcel });
    setBuying(false);
    setProblem(result.success ? undefined : explain(result));
    onAttempt(result.success);
  }

  const options = rating.rates.map((rate) => ({
    value: rate.rateId,
    content: (
      <>
        <strong>{formatPostage(rate.cost)}</strong>
        <span>{rate.service}</span>
        <Muted>{arrivalOf(rate)}</Muted>
        {rate.rateId === rating.recommended && rating.meetsMethod && (
          <Badge tone="success">Best match</Badge>
        )}
      </>
    ),
  }));

  return (
    <div ref={card}>
      <Card title="Rates">
        {!rating.meetsMethod && <Banner tone="warning">{TOO_SLOW}</Banner>}
        {rating.addressWarning && <Banner tone="warning">{rating.addressWarning}</Banner>}
        <OptionList label="Rates" options={options} value={rateId} onChange={setRateId} />
        {problem && <Banner tone="danger">{problem}</Banner>}
        <FormActions>
          <OnlineButton variant="primary" isPending={buying} onPress={() => void buy()}>
            Buy label for {formatPostage(chosen?.cost)}
          </OnlineButton>
        </FormActions>
      </Card>
    </div>
  );
}
