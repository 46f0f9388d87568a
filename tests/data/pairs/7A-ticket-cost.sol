// Quantity times price wraps so tickets come free; the fix bounds the quantity in a modifier.
pragma solidity 0.4.26;

contract Priced {
    uint256 public constant PRICE = 0.02 ether;

    modifier paidFor(uint256 quantity) {
        require(quantity > 0, "quantity"); //-
        require(quantity > 0 && quantity <= 500, "quantity"); //+
        require(msg.value == quantity * PRICE, "price");
        _;
    }
}

contract BoxOffice is Priced {
    address public venue = msg.sender;
    mapping(address => uint256) public tickets;

    function book(uint256 quantity) external payable paidFor(quantity) {
        require(tickets[msg.sender] == 0, "booked");
        tickets[msg.sender] = quantity;
    }

    function collect() external {
        require(msg.sender == venue, "venue");
        venue.transfer(address(this).balance);
    }
}
