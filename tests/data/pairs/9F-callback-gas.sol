// The callback gets a literal gas amount; the fix uses a limit that the requester chose.
pragma solidity 0.5.17;

interface IConsumer { function fulfil(uint256 id, uint256 answer) external; }

contract Coordinator {
    struct Request { IConsumer consumer; uint256 budget; }
    mapping(uint256 => Request) public requests;
    uint256 public count;
    address public node = msg.sender;

    function ask(uint256 budget) external returns (uint256) {
        requests[++count] = Request(IConsumer(msg.sender), budget);
        return count;
    }

    function answer(uint256 id, uint256 value) external {
        require(msg.sender == node, "node");
        Request memory r = requests[id];
        delete requests[id];
        r.consumer.fulfil.gas(60000)(id, value); //-
        r.consumer.fulfil.gas(r.budget)(id, value); //+
    }
}
