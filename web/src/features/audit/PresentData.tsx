import { boundComponents, variableOf } from '../../domain/forms/schema';
import { StepForm } from '../../domain/forms/StepForm';
import { Value } from '../../domain/forms/Value';
import type { RequestRecord } from '../../domain/request/load';
import { Facts } from '../../ui';
import { initiatorFields } from './namingForm';

/** The request's form, and then the variables that later steps and programs have added. */
export function PresentData({ record }: { record: RequestRecord }) {
  const { page, instance } = record;
  const inForm = boundComponents(page.step.form).map(variableOf);
  const others = Object.entries(page.step.form ? instance.variables : {})
    .filter(([name]) => !inForm.includes(name))
    .map(([name, value]) => {
      const field = initiatorFields(record).find(({ key }) => key === name);
      return [field?.label ?? name, <Value value={value} component={field} />] as const;
    });
  return (
    <div class="facts">
      <section>
        <StepForm
          step={{ ...page.step, fields: [] }}
          states={page.states}
          variables={instance.variables}
        />
      </section>
      {others.length > 0 && <Facts facts={others} />}
    </div>
  );
}
