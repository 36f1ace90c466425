# frozen_string_literal: true

RSpec.describe "A password that an agent sends" do
  let(:password) { "hunter2-horse-battery" }
  let(:log) { StringIO.new }

  around do |example|
    logger = ActiveSupport::Logger.new(log)
    Rails.logger.broadcast_to(logger)
    example.run
  ensure
    Rails.logger.stop_broadcasting_to(logger)
  end

  before { sign_in admin }

  # Sends it with a key, approving it if need be, and looks everywhere that it could have been kept.
  def send_password(name, **arguments)
    write = -> { call(name, { idempotency_key: SecureRandom.hex, **arguments }) }
    result = write.call
    seen = [result.to_json]
    if result["approval_url"]
      decide(result, "Approve")
      seen << response.body << (result = write.call).to_json
    end
    get "/admin/mcp"
    # Active Record's debug log has a plain column's value, as after a save in the browser.
    kept = [*seen, response.body, stored_text, *log.string.lines.grep_v(/UPDATE ["`]events["`]/)]
    expect(kept.filter_map { |text| text[/.{0,120}#{password}/] }).to be_empty
    result
  end

  [nil, true].each do |confirm|
    context(confirm ? "with an approval" : "without an approval") do
      it "is kept nowhere by an action, at any depth, even one that repeats it" do
        params = { password: {}, account: { type: :object, params: { new_password: {} } }, extra: { type: :object }, note: {} }
        probe_action(confirm:, params:) { resource.touch && redirect_to(resource_path, notice: "Set to #{params_password}") }
        on_volunteers { controller { def params_password = params[:password] || params.dig(:account, :new_password) } }

        expect([{ password: }, { account: { new_password: password } }, { account: { new_password: password }.to_json },
                { extra: { users: [{ password: }] } }, { password:, note: "It is #{password}" }]
                 .map { |arguments| send_password("volunteer_probe", id: volunteer.id, **arguments) }).to all(be_done)
        expect(calls.last.arguments).to include("password" => "[FILTERED]", "note" => "It is [FILTERED]")
      end

      it "is kept nowhere by a batch action" do
        on_volunteers do
          batch_action(:probe, form: { password: :text }, mcp: { description: "x", confirm:, params: { password: {} } }) { head :ok }
        end

        expect(send_password("volunteer_probe", ids: [volunteer.id], password:)).to exclude("code")
      end

      it "is kept nowhere by create or update" do
        register_on(AdminUser) do
          mcp(writable: %i[email password], **{ confirm: }.compact)
          permit_params :email, :role, :password
          form { |f| f.inputs(:email, :role, :password) }
        end
        made = send_password("create", resource: "AdminUser", attributes: { email: "new@example.com", role: "viewer", password: })
        send_password("update", resource: "AdminUser", id: viewer.id, attributes: { password: }.to_json)

        expect([AdminUser.find(made["id"]), viewer.reload].map { |user| user.valid_password?(password) }).to eq([true, true])
        expect(calls.first.arguments["attributes"]).to include("role" => "viewer", "password" => "[FILTERED]")
      end

      it "is kept nowhere from a password input of any name, a secret column or a file" do
        model = stub_const("Door", Class.new(Event) { self.inheritance_column = nil })
        model.attr_accessor :pin
        register_on(model) do
          mcp(**{ confirm: }.compact)
          permit_params :pin, :door_secret, :poster
          form { |f| f.inputs { f.input(:pin, as: :password) + f.input(:door_secret) + f.input(:poster, as: :file) } }
        end
        id = create_event.id

        expect([{ pin: password }, { door_secret: password }, { poster: file(password) }]
                 .map { |attributes| send_password("update", resource: "Door", id:, attributes:) }).to all(exclude("code"))
        expect(stored_text).to exclude(file(password)[:base64]).and include("[#{password.size} bytes]")
      end
    end
  end

  it "is kept nowhere from a password input over a column of any name, whatever refuses the call" do
    on_events do
      permit_params :source, :title, :team_id
      form { |f| f.inputs { f.input(:source, as: :password) + f.input(:title) + f.input(:team) } }
    end
    id = create_event.id
    [{ id: 0 }, { version: "0" * 32 }, { attributes: { team_id: 0 } }, { attributes: { nonsense: 1 } }, {}].each do |change|
      send_password("update", **{ resource: "Event", id:, attributes: { source: password, title: "Fair" } }.deep_merge(change))
    end

    expect(calls.map { |row| [row.outcome, row.arguments.dig("attributes", "title")] })
      .to eq([%w[not_found [FILTERED]], %w[conflict [FILTERED]], %w[invalid_arguments Fair], %w[invalid_arguments Fair], %w[ok Fair]])
  end

  it "is kept nowhere by a call that is refused, however it was misnamed" do
    counting_action
    results = [send_password("volunteer_probe", id: volunteer.id, pasword: password),
               send_password("volunteer_probe", id: volunteer.id, note: { pass: password }),
               send_password("update", resource: "Volunteer", id: volunteer.id, attributes: { pw: password }),
               send_password("update", resource: "Nothing", id: 1, attributes: { pw: password }),
               send_password("update", resource: "Volunteer", id: 0, attributes: { passport_number: password }),
               send_password("create", resource: "Event", attributes: { door_secret: password }),
               send_password("create", resource: "Event", attributes: %({"password": "#{password}")),
               send_password("create", resource: "Event", password:)]

    expect(results).to all(include("code"))
    expect(calls.first.arguments).to include("pasword" => "[FILTERED]", "id" => volunteer.id.to_s)
  end
end
