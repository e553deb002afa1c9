import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal, type RefusalCode } from '../../domain/refusal.ts';
import { isDiskFull } from '../db/disk-full.ts';
import { isDatabaseUnavailable } from '../db/unavailable.ts';
import { bodyTooLarge } from './limits.ts';

/** Any other refusal is a conflict with the present state. */
const STATUS_BY_CODE: Partial<Record<RefusalCode, number>> = {
  not_signed_in: 401,
  wrong_credentials: 401,
  bad_signature: 401,
  forbidden: 403,
  setup_closed: 403,
  not_found: 404,
  too_large: 413,
  csrf_expired: 419,
  invalid_input: 422,
  throttled: 429,
  rate_limited: 429,
};

const RETRY_AFTER_SECONDS = 5;

/** The stream of an upload or of a compressed answer fails when its caller goes. */
function isHangUp(error: FastifyError, { raw }: FastifyRequest): boolean {
  return (
    raw.socket.destroyed && (error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error === raw.errored)
  );
}

export function answerError(
  error: FastifyError | Refusal,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  if (error instanceof Refusal) {
    const { code, message, errors } = error;
    void reply.status(STATUS_BY_CODE[code] ?? 409).send({ success: false, code, message, errors });
  } else if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    answerError(bodyTooLarge(request), request, reply);
  } else if (isDiskFull(error)) {
    request.log.error({ err: error }, 'the disk is full');
    const message =
      "The server's disk is full or cannot be written to. Changes are saved again once it has room.";
    void reply.status(507).send({ success: false, code: 'disk_full', message });
  } else if (isDatabaseUnavailable(error)) {
    request.log.warn({ cause: error.message }, 'the database is unavailable');
    const message = 'The server cannot reach its database just now. Try again shortly.';
    void reply
      .status(503)
      .header('retry-after', RETRY_AFTER_SECONDS)
      .send({ success: false, code: 'database_unavailable', message });
  } else if (error.statusCode !== undefined && error.statusCode < 500) {
    void reply
      .status(error.statusCode)
      .send({ success: false, code: 'bad_request', message: error.message });
  } else if (isHangUp(error, request)) {
    request.log.debug('caller hung up');
    void reply.status(400).send();
  } else {
    request.log.error({ err: error }, 'request failed');
    const message = `Something went wrong on the server. Its log has the cause under ${request.id}.`;
    void reply.status(500).send({ success: false, code: 'server_error', message });
  }
}
