// A ten-second window on block time decides who gets the bond; the fix uses the time that the inspector attests.
pragma solidity 0.6.12;

contract DeliveryBond {
    struct Job { address payable courier; address payable client; uint256 due; uint256 arrived; uint256 bond; }
    mapping(bytes32 => Job) public jobs;
    address public immutable inspector = msg.sender;

    function book(bytes32 id, address payable client, uint256 due) external payable {
        require(jobs[id].courier == address(0) && client != address(0), "bad job");
        jobs[id] = Job(msg.sender, client, due, 0, msg.value);
    }

    function scan(bytes32 id) external { //-
    function scan(bytes32 id, uint256 timestamp) external { //+
        require(msg.sender == inspector, "not inspector");
        jobs[id].arrived = block.timestamp; //-
        jobs[id].arrived = timestamp; //+
    }

    function settle(bytes32 id) external {
        Job memory j = jobs[id];
        require(j.arrived != 0, "not scanned");
        delete jobs[id];
        address payable winner = j.arrived <= j.due + 10 ? j.courier : j.client;
        winner.transfer(j.bond);
    }
}
