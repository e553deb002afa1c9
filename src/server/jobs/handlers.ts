import { pollOrders } from '../features/channels/poll.ts';
import { pushToChannel } from '../features/channels/push.ts';
import { runImport } from '../features/imports/job.ts';
import { sweepChannel } from '../features/channels/sweep.ts';
import { runBatch } from '../features/listing-import/batch.ts';
import { importListings } from '../features/listing-import/run.ts';
import { sendQueuedMail } from '../features/mail/outgoing.ts';
import { runReprice } from '../features/pricing/reprice.ts';
import { runLabelBatch } from '../features/shipping/batch.ts';
import { settlePayment } from '../features/shipping/settle.ts';
import type { JobHandler } from './runner.ts';

export const handleJob: JobHandler = (services, job, run) => {
  switch (job.name) {
    case 'mail.send':
      return sendQueuedMail(services, job, run);
    case 'channel.push':
      return pushToChannel(services, job, run);
    case 'channel.poll':
      return pollOrders(services, job, run);
    case 'channel.sweep':
      return sweepChannel(services, job, run);
    case 'channel.importListings':
      return importListings(services, job, run);
    case 'listings.process':
      return runBatch(services, job, run);
    case 'prices.reprice':
      return runReprice(services, job, run);
    case 'labels.buy':
      return runLabelBatch(services, job, run);
    case 'postage.settle':
      return settlePayment(services, job);
    case 'import.run':
      return runImport(services, job, run);
  }
};
