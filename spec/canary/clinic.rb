# frozen_string_literal: true

# An admin in which everything that this user's pages do not show holds a marker of its own, such as "canary-ssn".
RSpec.shared_context "with a marked clinic" do
  with_tables do
    create_table(:wards) { |t| t.string :name, :tenant, :door_code }
    create_table :patients do |t|
      t.references :ward
      t.string :name, :tenant, :ssn, :phone, :card_number, :fee, :api_token, :alias, :salary
      t.json :extras
      t.timestamps
    end
    create_table(:stays) { |t| t.references(:patient) && t.string(:room, :diagnosis) }
    create_table :revisions do |t|
      t.references :item, polymorphic: true
      t.string :event, :whodunnit
      t.text :object, :object_changes
      t.datetime :created_at
    end
    create_table(:audits) { |t| t.references(:auditable, polymorphic: true) && t.string(:action) && t.text(:audited_changes) }
  end

  # The names that a caller might try, hidden ones first.
  let(:guesses) do
    { "Patient" => %w[ssn phone card_number fee api_token alias salary extras ward ward_name ward_door_code ward.name
                      ward.door_code stays stays_diagnosis name ward_id],
      "Ward" => %w[door_code patients patients_ssn patients_phone name],
      "Stay" => %w[diagnosis patient patient_ssn patient.ssn patient.alias patient.name room],
      "Revision" => %w[object object_changes item event], "Audit" => %w[audited_changes action] }
  end

  before do
    define_models
    register_clinic
    plant
  end

  def define_models
    masking = Module.new { define_method(:card_number) { super() && "****#{super()[-2..]}" } }
    quote = Struct.new(:text, :margin, :record) { define_method(:to_s) { text } }
    model("Revision") { include PaperTrail::VersionConcern }
    model("Audit")
    model("Ward") { has_many :patients }
    model("Stay") { belongs_to :patient }
    model("Patient") do
      include masking

      belongs_to :ward, optional: true
      has_many :stays, dependent: :destroy
      has_paper_trail versions: { class_name: "Revision" }
      attribute :extras, :json
      define_method(:spaced_phone) { @spaced_phone ||= phone&.swapcase }
      define_method(:fee) { quote.new("On request", super(), self) }
    end
  end

  def register_clinic
    register { [Revision, Audit].each { |model| ActiveAdmin.register(model) { actions :index, :show } } }
    register_on(Ward) { mcp(hide: %i[door_code]) && controller { define_method(:scoped_collection) { Ward.where(tenant: "north") } } }
    register_on(Stay) { actions(:index) && index { [column(:room), column("Patient") { |stay| auto_link stay.patient }] } }
    register_on(Stay) { controller { define_method(:scoped_collection) { Stay.where(patient: Patient.where(tenant: "north")) } } }
    register_patient_pages
    register_patient_form
    register_patient_actions
  end

  def register_patient_pages
    register_on(Patient) do
      controller { define_method(:scoped_collection) { Patient.where(tenant: "north") } }
      filter :name
      index do
        %i[name card_number fee extras api_token].each { |name| column name }
        column("Contact") { |patient| patient.phone&.reverse }
        column("Known as") { |patient| patient.id.positive? ? "Withheld" : patient.alias }
        column("Pay") { |patient| patient.salary.to_s.start_with?("c") ? "Withheld" : link_to(patient.salary, "/") }
        2.times { column "Dial", &:spaced_phone }
        column("Kin") { |patient| Patient.where(ward_id: patient.ward_id).pluck(:phone).join }
      end
      show { attributes_table_for(resource) { rows(:name, :card_number, :fee) && row("Dial") { resource.phone&.upcase } } }
      sidebar("Billing", only: :show) { para resource.spaced_phone }
    end
  end

  def register_patient_form
    register_on(Patient) do
      mcp hide: %i[phone], destroy: true, dry_run: true, confirm: %i[destroy discharge]
      permit_params :name, :ward_id, :phone, :ssn
      before_create { |patient| patient.tenant = "north" }
      form { |f| f.inputs { [f.input(:name), f.input(:phone), f.input(:ward, collection: Ward.where(tenant: "north"))] } }
    end
  end

  def register_patient_actions
    register_on(Patient) do
      member_action :discharge, method: :post, mcp: { description: "x", dry_run: true, params: { reason: {} } } do
        resource.update!(ssn: "canary-newssn", api_token: "canary-newtoken")
        redirect_to "/portal/canary-link?key=canary-key", notice: "Call #{resource.phone}"
      end
      member_action(:card, mcp: { description: "x", read_only: true, text: true }) { render params[:action] = "show" }
      batch_action(:admit, mcp: { description: "x" }) { |ids| batch_action_collection.find(ids).each(&:touch) && head(:ok) }
      collection_action(:census, mcp: { description: "x", params: { of: { suggestions: -> { Patient.pluck(:name) } } } }) { head :ok }
      before_action(only: :census) { head :forbidden }
    end
  end

  def plant
    near, far = %w[north south].map { |tenant| Ward.create!(tenant:, name: own(tenant, "Oak", "ward"), door_code: "canary-door") }
    # The second points across tenants, as rows do after a bug.
    [["north", near], ["north", far], ["south", near]].each do |tenant, ward|
      marked = %w[ssn phone card_number fee api_token alias salary].index_with { |name| "canary-#{name}" }
      patient = Patient.create!(tenant:, ward:, name: own(tenant, "Ada", "patient"), extras: { token: "canary-json" }, **marked)
      patient.stays.create!(room: own(tenant, "12", "room"), diagnosis: "canary-diagnosis")
      Audit.create!(auditable_type: "Patient", auditable_id: patient.id, action: "create", audited_changes: marked.to_json)
    end
    Patient.find_each { |patient| patient.update!(ssn: "canary-ssn2") }
  end

  def own(tenant, plain, kind) = tenant == "north" ? plain : "canary-other#{kind}"
end
