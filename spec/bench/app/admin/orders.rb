# frozen_string_literal: true

MODELS.each do |model|
  ActiveAdmin.register(model) do
    permit_params(*Order::INPUTS.values.flatten)

    note = { note: { type: :string, required: true, hint: "Shown on the order" } }
    MEMBER_ACTIONS.each do |name|
      member_action name, method: :post, mcp: { description: "#{name.humanize} an order", params: note } do
        resource.update!(note: params[:note])
        redirect_to resource_path, notice: "Done."
      end
    end

    collection_action :recount, method: :post, mcp: { description: "Count the orders" } do
      redirect_to collection_path, notice: "#{collection.count} orders."
    end

    batch_action :mark, form: { note: :text }, mcp: { description: "Put a note on orders", params: note } do |ids, inputs|
      batch_action_collection.find(ids).each { |order| order.update!(note: inputs[:note]) }
      redirect_to collection_path, notice: "Done."
    end
  end
end

ActiveAdmin.register(Order2) do
  csv do
    %i[id reference customer email status total placed_at].each { |name| column name }
    column("Place") { |order| "#{order.city}, #{order.region}" }
    column("Net") { |order| order.total - order.tax }
  end
end

ActiveAdmin.register(Basket) do
  mcp destroy: true if EVERY_TOOL
  permit_params :owner_id, lines_attributes: %i[id title]
  form do |f|
    f.inputs :owner_id
    f.inputs { f.has_many(:lines) { |line| line.input :title } }
  end
end
