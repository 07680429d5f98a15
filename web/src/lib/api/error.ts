import { defineTexts } from '../i18n/texts';
import type { Failure } from './types';

const t = defineTexts({
  unreachable: ['The server did not answer.', '无法连接到服务器。'],
  unreachableHint: [
    'Check your connection and try again. Nothing will be done twice.',
    '请检查网络后重试，操作不会重复执行。',
  ],
});

type ErrorBody = Omit<Failure['error'], 'params'> & { params?: Record<string, unknown> | null };

/** A refusal. The server has already put its message and hint in the reader's language. */
export class ApiError extends Error {
  readonly code: string;
  readonly hint: string;
  readonly params: Record<string, unknown>;

  /** `answer` is the whole body, which may hold more than the error, such as `findings`. */
  constructor(
    readonly status: number,
    readonly answer: { error: ErrorBody } & Record<string, unknown>,
  ) {
    super(answer.error.message);
    this.code = answer.error.code;
    this.hint = answer.error.hint ?? '';
    this.params = answer.error.params ?? {};
  }

  static unreachable(): ApiError {
    const error = { code: 'unreachable', message: t('unreachable'), hint: t('unreachableHint') };
    return new ApiError(0, { error });
  }

  /** A message of the page's own, for `ErrorNotice`. */
  static of(message: string, hint?: string | null): ApiError {
    return new ApiError(0, { error: { code: 'page', message, hint } });
  }

  static from(thrown: unknown): ApiError {
    if (thrown instanceof ApiError) return thrown;
    return ApiError.of(thrown instanceof Error ? thrown.message : String(thrown));
  }
}
