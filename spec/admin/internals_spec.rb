# frozen_string_literal: true

# What lib/activeadmin_mcp/admin relies on, so that an upgrade fails here first and by name.
RSpec.describe "ActiveAdmin's and Rails' internals" do
  let(:volunteers) { ActiveAdmin.application.namespaces[:admin].resources["Volunteer"] }

  it "keep an action's options in @options, where the mixins read mcp: and :if" do
    options = { mcp: { description: "x" }, if: :condition }
    actions = [ActiveAdmin::ControllerAction.new(:x, options), ActiveAdmin::BatchAction.new(:x, "X", options)]

    expect(actions).to all(have_attributes(mcp_options: { description: "x" }, mcp_condition: :condition,
                                           mcp_location: /internals_spec\.rb:\d+\z/))
    expect(ActiveAdmin::ControllerAction.new(:x).mcp_options).to be_nil
  end

  it "pass mcp: through each kind of declaration" do
    dashboard = ActiveAdmin.application.namespaces[:admin].resources.grep(ActiveAdmin::Page).first
    lists = [volunteers.member_actions, volunteers.collection_actions, dashboard.page_actions,
             volunteers.instance_variable_get(:@batch_actions).values]

    expect(lists.map { |actions| actions.select(&:mcp_options).map(&:mcp_location) }).to all(include(%r{\Aapp/admin/}))
  end

  it "have form: on ActiveAdmin 3 only" do
    expect(ActiveAdmin::BatchAction.method_defined?(:inputs)).to eq(active_admin3?)
  end

  it "give a tab without :if a proc of their own" do
    expect(volunteers.scopes.first.display_if_block.source_location.first).to end_with("active_admin/scope.rb")
  end

  it "have a method under each of our patches" do
    patches = internal(:Patches)
    bases = { base_controller: ActiveAdmin::BaseController, active_record: ActiveRecord::Base, active_job: ActiveJob::Base,
              action_mailer: ActionMailer::Base, active_storage_blob: ActiveStorage::Blob }
    all = [patches.active_admin, patches.formtastic, patches.helpers,
           *bases.map { |group, base| patches.public_send(group, base) }].reduce(:merge)
    missing = all.flat_map do |target, modules|
      names = modules.flat_map { |patch| patch.instance_methods(false) + patch.private_instance_methods(false) }.grep_v(/\Amcp(_|\z)/)
      theirs = target.ancestors.reject { |one| one.name&.start_with?("ActiveadminMcp::") }
      names.reject { |name| theirs.any? { |one| one.method_defined?(name, false) || one.private_method_defined?(name, false) } }
    end

    expect(missing).to eq(active_admin3? ? [] : %i[renderer_for])
  end

  it "keep the formats of a respond_to in its collector's @responses" do
    collector = ActionController::MimeResponds::Collector.new([]).tap(&:js)

    expect(collector.instance_variable_get(:@responses).keys).to eq([Mime[:js]])
  end

  it "keep a declared export and declared filters apart from the default ones" do
    skills = ActiveAdmin.application.namespaces[:admin].resources["Skill"]
    declared = [volunteers, skills].map { |one| %i[@csv_builder @filters].map { |name| one.instance_variable_get(name) } }

    expect(declared).to match([[be_a(ActiveAdmin::CSVBuilder), include(:name, :team)], [nil, nil]])
  end

  it "keep the actions of a callback's only: in @actions" do
    tests = volunteers.controller._process_action_callbacks.flat_map { |callback| callback.instance_variable_get(:@if) }

    expect(tests.filter_map { |test| test.instance_variable_get(:@actions) }).to include(Set["create_warning"])
  end

  it "have each private method that Admin::Controller calls" do
    shifts = ActiveAdmin.application.namespaces[:admin].resources["Shift"].controller.new
    names = [*internal(:Admin)::Controller::PRIVATE_METHODS, :authorized?, :find_collection, :find_resource]

    expect(names.reject { |name| shifts.respond_to?(name, true) }).to be_empty
  end

  it "find the class of a rescue_from by its name" do
    controller = volunteers.controller

    expect(controller.rescue_handlers.map { |name, _| controller.send(:constantize_rescue_handler_class, name) })
      .to include(ActiveAdmin::AccessDenied)
  end

  it "authorize a page in authorize_access!" do
    expect(ActiveAdmin::PageController._process_action_callbacks.map(&:filter)).to include(:authorize_access!)
  end

  it "build a loaded record in init_with_attributes" do
    expect(ActiveRecord::Base.instance_method(:init_with_attributes).super_method.parameters.map(&:last))
      .to eq(%i[attributes new_record])
  end

  it "ask a record's @attributes for a value, once init_internals has set it up" do
    asked = []
    values = Object.new.tap { |one| one.define_singleton_method(:fetch_value) { |name| asked << name } }
    Volunteer.allocate.tap { |shell| shell.instance_variable_set(:@attributes, values) && shell.send(:init_internals) }.name

    expect(asked).to eq(%w[name])
  end

  it "read every value of a record through its @attributes" do
    asked = []
    record = Volunteer.find(volunteer.id)
    record.instance_variable_get(:@attributes).extend(Module.new do
      %i[fetch_value [] values_before_type_cast].each { |name| define_method(name) { |*key| super(*key).tap { asked << name } } }
    end)
    readers = %i[name name_before_type_cast attributes attributes_before_type_cast]
    reads = readers.map { |name| asked.clear && record.send(name) && asked.any? }
    expect(reads).to all(be(true))
  end

  it "keep the secrets that an app has rotated out in @rotate_options" do
    verifiers = ActiveSupport::MessageVerifiers.new { |_salt| "secret" }.rotate(secret_key_base: "old")
    expect(verifiers.instance_variable_get(:@rotate_options)).to match([include(secret_key_base: "old")])
  end

  it "give a Formtastic input's choices in raw_collection and collection" do
    hooks = %i[raw_collection collection].map { |name| Formtastic::Inputs::SelectInput.instance_method(name) }

    expect(hooks.map { |hook| [hook.owner.name.demodulize, hook.super_method.owner] })
      .to all(eq(["Collections", Formtastic::Inputs::Base::Collections]))
  end

  it "define a store's accessors in _store_accessors_module" do
    model = extra_model("Memo", table: "posts") { store_accessor :body, :color }

    expect(model.instance_method(:color=).owner).to be(model._store_accessors_module)
  end

  it "keep the permitted params in @resource_params, and leave a resource without any to Inherited Resources" do
    controller = volunteers.controller.new.tap { |one| one.instance_variable_set(:@resource_params, :kept) }

    expect(controller.send(:resource_params)).to eq(:kept)
    expect(Admin::SkillsController.instance_method(:permitted_params).owner).to eq(InheritedResources::BaseHelpers)
  end

  it "mark a call without a receiver, and a super, in Ruby's bytecode" do
    code = RubyVM::InstructionSequence.compile("def a = [b(1), self.class.c, super]").to_a.flatten
    plain = code.grep(Hash).select { |call| call[:flag].to_i.anybits?(internal(:Bytecode)::WITHOUT_RECEIVER) }

    expect(plain.pluck(:mid)).to include(:b).and exclude(:c)
    expect(code).to include(:invokesuper)
  end

  it "keep a transaction's blocks in @callbacks" do
    Volunteer.transaction do |transaction|
      transaction.after_commit { nil }
      expect(Volunteer.lease_connection.current_transaction.instance_variable_get(:@callbacks).size).to eq(1)
    end
  end

  it "keep a connection's driver in @raw_connection, and give a made-up join model a left_reflection" do
    expect(Volunteer.count && Volunteer.lease_connection.instance_variable_get(:@raw_connection)).to be_present
    expect(Event.new.association(:skills).reflection.through_reflection.klass).to respond_to(:left_reflection)
  end

  it "enqueue a job in raw_enqueue" do
    expect(ActiveJob::Enqueuing.instance_method(:raw_enqueue).super_method).to be_present
  end

  it "let the router be asked about a request" do
    request = ActionDispatch::Request.new(Rack::MockRequest.env_for("/admin/volunteers"))

    expect { |block| Rails.application.routes.router.recognize(request, &block) }
      .to yield_with_args(ActionDispatch::Journey::Route, include(action: "index"))
  end

  it "still serve every page of the dummy app to a browser" do
    sign_in admin
    create_shift
    paths = %W[/admin /admin/volunteers /admin/volunteers/#{volunteer.id} /admin/volunteers/#{volunteer.id}/create_warning
               /admin/volunteer_warnings /admin/teams/kitchen /admin/teams/kitchen/shifts /admin/reminders/new /recruiting
               /admin/events /admin/events/new /admin/events/#{create_event.id}]

    expect(paths.index_with { |path| get(path) }).to eq(paths.index_with(200))
  end
end
