import { useState } from 'preact/hooks';
import { ApiError } from '../../lib/api/error';
import { defineTexts } from '../../lib/i18n/texts';
import { useNames } from '../../lib/api/names';
import { Checkbox } from '../../ui';

const t = defineTexts({
  warning: ['{name} already has a vote in this round.', '{name}已是本轮的审批人。'],
  hint: [
    'Pick somebody else, or tick the box and send again.',
    '请另选一人，或勾选确认后再次提交。',
  ],
  accept: ['Give {name} a second vote', '确认让{name}再多一票'],
});

const SECOND_SEAT = 'second_seat';

/** The server refuses to give `user` a second vote unasked. Once it has, `question` asks. */
export function useSecondSeat(user: string | undefined) {
  const { nameOf } = useNames();
  const [askedFor, setAskedFor] = useState<string>();
  const [acceptedFor, setAcceptedFor] = useState<string>();
  const name = user ? nameOf(user) : '';
  const isAccepted = user !== undefined && acceptedFor === user;
  /** What to show for an error, which is the error itself unless it is that refusal. */
  function explain(error: ApiError): ApiError {
    if (error.code !== SECOND_SEAT) return error;
    setAskedFor(user);
    const words = { message: t('warning', { name }), hint: t('hint') };
    return new ApiError(error.status, { error: { code: SECOND_SEAT, ...words } });
  }
  return {
    body: isAccepted ? { secondSeat: true } : {},
    explain,
    rethrow: (thrown: unknown): never => {
      throw explain(ApiError.from(thrown));
    },
    question: user !== undefined && askedFor === user && (
      <Checkbox value={isAccepted} onValue={(isOn) => setAcceptedFor(isOn ? user : undefined)}>
        {t('accept', { name })}
      </Checkbox>
    ),
  };
}
