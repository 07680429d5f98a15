/** For whom a request is made, and for which of their departments, where there is a choice. */
import { useNames } from '../../lib/api/names';
import type { Reply } from '../../lib/api/types';
import { useTextDraft } from '../../domain/session/drafts';
import { startDrafts } from '../../domain/request/startDrafts';
import { me } from '../../domain/session/session';
import { Field, Select } from '../../ui';
import { t } from './texts';

export function useFiling({ key, filings }: Reply<'/processes/{key}/start'>) {
  const { nameOf } = useNames();
  const drafts = startDrafts(key);
  const [wanted, setApplicant] = useTextDraft(drafts.applicant);
  const [wantedDepartment, setDepartment] = useTextDraft(drafts.department);
  const applicants = [...new Set(filings.map(({ applicant }) => applicant))];
  // One who is no longer on offer stays, so that the server refuses and nobody takes their place.
  const applicant = wanted || (applicants[0] ?? me().id);
  const theirs = filings.filter((each) => each.applicant === applicant);
  const picked = theirs.find(({ department }) => department === wantedDepartment) ?? theirs[0];
  const isForOther = applicant !== me().id;
  const asksWho = isForOther || applicants.length > 1;
  const filing = {
    ...(isForOther && { applicant }),
    ...(theirs.length > 1 && picked?.department && { department: picked.department }),
  };
  const fields = (asksWho || theirs.length > 1) && (
    <div class="field-pair">
      {asksWho && (
        <Field label={t('applicant')} hint={isForOther ? t('forOtherHint') : undefined}>
          <Select
            options={[...new Set([...applicants, applicant])].map((id) => ({
              value: id,
              label: id === me().id ? t('myself') : nameOf(id),
            }))}
            value={applicant}
            onValue={setApplicant}
          />
        </Field>
      )}
      {theirs.length > 1 && (
        <Field label={t('department')}>
          <Select
            options={theirs.map(({ department, departmentName }) => ({
              value: department ?? '',
              label: departmentName ?? '',
            }))}
            value={picked?.department ?? ''}
            onValue={setDepartment}
          />
        </Field>
      )}
    </div>
  );
  return { filing, fields };
}
